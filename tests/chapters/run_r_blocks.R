# Runs each file as a reader would in a new session, and writes any error beside it.
local(for (file in commandArgs(trailingOnly = TRUE)) {
  attached <- search()
  pdf(NULL)
  tryCatch(
    source(file, print.eval = TRUE, chdir = TRUE, encoding = "UTF-8"),
    packageNotFoundError = function(e) writeLines(e$package, paste0(file, ".lacks")),
    error = function(e) writeLines(conditionMessage(e), paste0(file, ".error"))
  )
  graphics.off()
  rm(list = ls(globalenv()), envir = globalenv())
  for (package in setdiff(search(), attached)) detach(package, character.only = TRUE)
})
