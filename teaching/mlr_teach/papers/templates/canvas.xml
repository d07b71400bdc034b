<?xml version="1.0" encoding="UTF-8"?>
{% from "parts.html" import quiz_text %}
{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ ident }}" title="{{ name }}">
    <section ident="root_section">
{% for pool in pools %}
{% set exercise = pool[0].exercise %}
      <section ident="{{ ident }}-{{ exercise.id }}" title="{{ exercise.id }}">
        <selection_ordering><selection>
          <selection_number>1</selection_number>
          <selection_extension><points_per_item>{{ exercise.points }}</points_per_item></selection_extension>
        </selection></selection_ordering>
{% for question in pool %}
{% set key = question.key %}
{% set single = key.form.choices and key.answer | length == 1 %}
{% set reasons = feedback(question) if single else {} %}
        <item ident="{{ ident }}-{{ exercise.id }}-{{ loop.index }}" title="{{ exercise.id }}, variant {{ loop.index }}">
          <itemmetadata><qtimetadata>
            {{ field("question_type", "multiple_choice_question" if single else "multiple_answers_question" if key.form.choices else "numerical_question") }}
            {{ field("points_possible", exercise.points) }}
          </qtimetadata></itemmetadata>
          <presentation>
            <material><mattext texttype="text/html">{{ quiz_text(question) | forceescape }}</mattext></material>
{% if key.form.choices %}
            <response_lid ident="response1" rcardinality="{{ 'Single' if single else 'Multiple' }}"><render_choice>
{% for letter in key.form.choices %}
              <response_label ident="{{ letter }}"><material><mattext texttype="text/plain">{{ letter }}</mattext></material></response_label>
{% endfor %}
            </render_choice></response_lid>
{% else %}
            <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{% endif %}
          </presentation>
          <resprocessing>
            <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
{# Canvas gives a choice the score of its last condition, so these come first. It gives a number
   full marks for any condition, so a number's known mistakes stay out. #}
{% for letter in key.form.choices if letter in reasons %}
            <respcondition continue="Yes">
              <conditionvar><varequal respident="response1">{{ letter }}</varequal></conditionvar>
              <displayfeedback feedbacktype="Response" linkrefid="{{ letter }}_fb"/>
            </respcondition>
{% endfor %}
            <respcondition continue="No">
{% if single %}
              <conditionvar><varequal respident="response1">{{ key.answer }}</varequal></conditionvar>
{% elif key.form.choices %}
              <conditionvar><and>
{% for letter in key.form.choices %}
{% set ticked %}<varequal respident="response1">{{ letter }}</varequal>{% endset %}
                {% if letter in key.answer %}{{ ticked }}{% else %}<not>{{ ticked }}</not>{% endif %}

{% endfor %}
              </and></conditionvar>
{% else %}
{% set blank = blanks(key)[0] %}
              <conditionvar><or>
                <varequal respident="response1">{{ blank.value | digits }}</varequal>
                <and>
                  <vargte respident="response1">{{ (blank.value - blank.margin) | digits }}</vargte>
                  <varlte respident="response1">{{ (blank.value + blank.margin) | digits }}</varlte>
                </and>
              </or></conditionvar>
{% endif %}
              <setvar varname="SCORE" action="Set">100</setvar>
            </respcondition>
          </resprocessing>
{% for letter in key.form.choices if letter in reasons %}
          <itemfeedback ident="{{ letter }}_fb"><flow_mat><material>
            <mattext texttype="text/html">{{ reasons[letter] | markdown | forceescape }}</mattext>
          </material></flow_mat></itemfeedback>
{% endfor %}
        </item>
{% endfor %}
      </section>
{% endfor %}
    </section>
  </assessment>
</questestinterop>
