class YearTest { @org.junit.jupiter.api.Test void isGiven() { new Year(1); } }
