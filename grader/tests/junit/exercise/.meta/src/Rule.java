class Rule { static boolean holds(int year) { return year % 4 == 0; } }
