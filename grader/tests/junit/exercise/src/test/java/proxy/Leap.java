package proxy;

public class Leap { public static final int FIRST = 4; }
