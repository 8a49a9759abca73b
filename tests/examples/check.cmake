# Runs PROGRAM with ARGUMENTS, and the file INPUT as standard input, and checks one of:
#   EXPECTED  a file that holds the output, but for blanks at the end
#   OUTPUT    a pattern that the output matches
#   ERROR     a pattern that the one line on standard error matches, with exit status 1
separate_arguments(arguments UNIX_COMMAND "${ARGUMENTS}")
execute_process(COMMAND ${PROGRAM} ${arguments} INPUT_FILE ${INPUT}
  OUTPUT_VARIABLE output ERROR_VARIABLE error RESULT_VARIABLE status)

set(passed FALSE)
if(ERROR)
  if(status EQUAL 1 AND output STREQUAL "" AND error MATCHES "^[^\n]*${ERROR}[^\n]*\n$")
    set(passed TRUE)
  endif()
elseif(status EQUAL 0 AND EXPECTED)
  file(READ ${EXPECTED} expected)
  string(STRIP "${expected}" expected)
  string(STRIP "${output}" output)
  string(COMPARE EQUAL "${output}" "${expected}" passed)
elseif(status EQUAL 0 AND output MATCHES "${OUTPUT}")
  set(passed TRUE)
endif()

if(NOT passed)
  message(FATAL_ERROR "exit status ${status}\noutput:\n${output}\nerror:\n${error}")
endif()
