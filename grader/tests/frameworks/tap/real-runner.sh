# Node's events are what its TAP stands for. A name that no other test has needs no path.
node --test --test-reporter="$1/../node/reporter.mjs" tests/p.test.js | sed 's/ .* > / /' > verdicts.txt
[ -s verdicts.txt ]
