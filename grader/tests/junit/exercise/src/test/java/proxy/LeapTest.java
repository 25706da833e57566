package proxy;

class LeapTest { @org.junit.jupiter.api.RepeatedTest(1) void ofTheSameName() {} }
