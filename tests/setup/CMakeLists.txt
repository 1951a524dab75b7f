# These skip on a machine with no Ninja.
structlings_shell_tests(setup install.sh SKIP_RETURN_CODE 77)
structlings_shell_tests(setup launcher.sh SKIP_RETURN_CODE 77)
structlings_shell_tests(student-copy student-copy.sh SKIP_RETURN_CODE 77)
structlings_shell_tests(setup nvcc.sh)
