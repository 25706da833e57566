class Rule {}
