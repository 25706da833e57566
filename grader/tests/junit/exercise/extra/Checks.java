class Checks { @org.junit.jupiter.api.Test void elsewhere() {} }
