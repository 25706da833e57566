package bank;

public class Account {
    int money = 0;
    public int balance() { return money; }
    public void deposit(int n) { System.out.println("in " + n); money = money + n; }
    public void withdraw(int n) {
        if (money - n < 0) throw new IllegalArgumentException();
        money = money - n;
    }
}
