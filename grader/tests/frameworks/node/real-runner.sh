node --test --test-reporter="$1/reporter.mjs" tests/*.test.* > verdicts.txt
[ -s verdicts.txt ]
