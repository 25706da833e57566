class Leap { static boolean is(Year year) { throw new Error(); } }
