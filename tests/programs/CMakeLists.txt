# Whole programs with one mistake each, which -DFIXED repairs, and in correct/ right programs that
# are easy to misjudge. expected.tsv gives the first finding's kind, line and member, and what the
# right program prints and which warnings it gets. Its last two columns, which no test reads, note
# how the buggy program ended on an H100 or H200 and which tool of Compute Sanitizer found the
# mistake. The lines count, so the programs are not reformatted.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS expected.tsv)
file(STRINGS expected.tsv rows)
list(POP_FRONT rows)
foreach(row IN LISTS rows)
  string(REPLACE "\t" ";" row "${row}")
  list(POP_FRONT row program kind line member prints warns)
  set(versions buggy fixed)
  if(kind STREQUAL "-")
    set(versions fixed)
  endif()
  string(MAKE_C_IDENTIFIER "${program}" stem)
  foreach(version IN LISTS versions)
    add_test(NAME programs/${program}/${version} COMMAND "${CMAKE_COMMAND}"
      "-DRUNNER=$<TARGET_FILE:structlings>" "-DFILE=${CMAKE_CURRENT_SOURCE_DIR}/${program}.cu"
      "-DVERSION=${version}" "-DKIND=${kind}" "-DLINE=${line}" "-DMEMBER=${member}"
      "-DPRINTS=${prints}" "-DWARNS=${warns}"
      "-DJSON=${CMAKE_CURRENT_BINARY_DIR}/${stem}-${version}.json"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/run.cmake")
    set_tests_properties(programs/${program}/${version} PROPERTIES TIMEOUT 400 LABELS "slow;no-card")
  endforeach()
endforeach()
