// The verdicts of mlr.check, for answers typed into a page. A test holds the two together.
globalThis.mlrJudge = (() => {
  const ROUNDING_ERROR = 1e-9;
  const UNREADABLE = "Your answer cannot be read as numbers.";
  const THOUSANDS =
    "It is out by a factor of 1000. Check the units, and put no mark between thousands.";

  const plain = (text) =>
    text
      .replace(/[¼-¾⅐-⅞]/g, " $&")
      .replace(/[¼-¾⅐-⅞！-～]/g, (each) => each.normalize("NFKC"))
      .replace(/\p{Cf}/gu, "")
      .replace(/[−‐‑‒–—﹣]/g, "-")
      .replaceAll("’", "'")
      .replaceAll("⁄", "/")
      .replace(/\s+/g, " ")
      .trim()
      .toLowerCase();

  function readDecimal(typed, decimals, grammar) {
    const text = typed.trim().replace(/^([+-]?) *(?:0(?=\d))*/, "$1");
    const marks = [".", ","].filter((mark) => grammar[mark].test(text));
    if (!marks.length) throw new RangeError(UNREADABLE);
    const isEither = marks.length > 1 && text.includes(",");
    if (isEither && [1, 2].includes(decimals)) {
      const [whole, decimal] = [text.replaceAll(",", ""), text.replaceAll(",", ".")];
      throw new RangeError(`Write ${text} as ${whole} or as ${decimal}.`);
    }
    const mark = isEither && decimals > 0 ? "," : marks[0];
    return Number(text.replace(/[ '.,]/g, (each) => (each === mark ? "." : "")));
  }

  /** `spellings` has each way to type the number's unit, and the factor that converts it. */
  function readNumber(typed, decimals, spellings, grammar) {
    const [, sign, currency, figures, after] = grammar.PARTS.exec(plain(typed));
    if (!figures) throw new RangeError(UNREADABLE);
    const unit = (after + currency).replace(/[ .,;)\]]/g, "");
    if (!Object.hasOwn(spellings, unit)) {
      throw new RangeError("Type the number alone, in the units that the question uses.");
    }
    const factor = spellings[unit];
    const shifted = Math.min((decimals ?? 0) + Math.round(Math.log10(factor)), 2);
    const places = factor === 1 ? decimals : shifted;
    const improper = (_, minus, whole, top, bottom) =>
      `${minus}${whole * bottom + Number(top)}/${bottom}`;
    const fraction = (sign + figures).replace(grammar.MIXED, improper);
    const [top, bottom = "1", ...more] = fraction.split("/");
    const [above, below] = [top, bottom].map((part) => readDecimal(part, places, grammar));
    if (more.length || below === 0) throw new RangeError(UNREADABLE);
    if (Number.isFinite((factor * above) / below)) return (factor * above) / below;
    throw new RangeError("Your answer has a missing or infinite value.");
  }

  const halfUnit = (places) => ROUNDING_ERROR + (places === null ? 0 : 0.5 * 10 ** -places);
  const shapeOf = (value) => (Array.isArray(value) ? [value.length, ...shapeOf(value[0])] : []);

  function agree(value, known, { shape, decimals }) {
    if (shape === null) return value === known;
    if (String(shapeOf(known)) !== String(shape)) return false;
    return [known].flat(2).every((each, i) => Math.abs(value[i] - each) <= halfUnit(decimals));
  }

  function isRoundedTooFar(value, answer, { shape, decimals }) {
    if (shape === null || decimals === null || value.every((each) => each === 0)) return false;
    return [answer].flat(2).every((right, i) => {
      const gap = Math.abs(value[i] - right);
      for (let places = 0; places < decimals; places++) {
        const scaled = value[i] * 10 ** places;
        const hasNoMore = Math.abs(scaled - Math.round(scaled)) <= ROUNDING_ERROR;
        if (hasNoMore && gap <= halfUnit(places)) return true;
      }
      return gap <= halfUnit(decimals);
    });
  }

  function isOutByAThousand(value, answer, { shape, decimals }) {
    if (shape === null || decimals > 0) return false;
    const isNear = (right, i) =>
      [1, 1e3, 1e-3].some((factor) => Math.abs(factor * value[i] - right) <= halfUnit(decimals));
    return [answer].flat(2).every(isNear);
  }

  /** `typed` has a text for each field, in reading order, or else the ticked letters. */
  return function judge(
    typed,
    { form, wanted, messages, patterns, spellings },
    { answer, mistakes },
  ) {
    const give = `Give ${wanted}.`;
    const blanks = typed.filter((text) => !text.trim()).length;
    if (blanks === typed.length) return ["blank", `No answer yet. ${give}`];
    if (blanks) return ["blank", `Part of your answer is still blank. ${give}`];
    let value = typed.join("").trim().toLowerCase().replace(/\s+/g, " ");
    // What a number may look like is written once, in the package, and comes here as patterns.
    const grammar = Object.fromEntries(
      Object.entries(patterns).map(([name, source]) => [name, new RegExp(`^(?:${source})$`)]),
    );
    const read = (text, i) =>
      readNumber(text, form.decimals, spellings[form.units[i] ?? ""], grammar);
    try {
      if (form.shape !== null) value = typed.map(read);
    } catch (error) {
      return ["unreadable", `✗ ${error.message} ${give}`];
    }
    if (agree(value, answer, form)) return ["right", "✓ Correct."];
    const known = mistakes.findIndex((mistake) => agree(value, mistake, form));
    if (known >= 0) return ["mistake", `✗ Not yet. ${messages[known]}`];
    if (isRoundedTooFar(value, answer, form)) {
      return ["rounded", `✗ Nearly, but it is rounded too far. ${give}`];
    }
    if (isOutByAThousand(value, answer, form)) return ["wrong", `✗ Not yet. ${THOUSANDS}`];
    const advice = form.decimals === null ? "" : " Check each step, and round only at the end.";
    return ["wrong", `✗ Not yet.${advice}`];
  };
})();
