public class Account {
    int money = 0;
    public int balance() { return money; }
    public void deposit(int n) { money = n; }
    public void withdraw(int n) {
        if (n > money) throw new IllegalArgumentException();
        money -= n;
    }
}
