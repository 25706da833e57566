class Leap { static boolean is(Year year) { return Rule.holds(year.number); } }
