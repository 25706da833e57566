import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class AccountTest {
    private final Account account = new Account();

    @Test
    void depositsAddUp() {
        account.deposit(250);
        account.deposit(50);
        assertEquals(300, account.balance());
    }

    @Test
    @DisplayName("All the money can be taken out")
    void takesEverything() {
        account.deposit(100);
        account.withdraw(100);
        assertEquals(0, account.balance());
    }

    @Test
    void refusesAnOverdraft() {
        assertThrows(IllegalArgumentException.class, () -> account.withdraw(1));
    }
}
