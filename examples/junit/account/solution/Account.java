public class Account {
    private int cents;

    public int balance() {
        return cents;
    }

    public void deposit(int amount) {
        cents += amount;
    }

    public void withdraw(int amount) {
        if (amount > cents) {
            throw new IllegalArgumentException("not enough money");
        }
        cents -= amount;
    }
}
