#include <stdio.h>

int main(void) {
    char str[100];
    int move;

    scanf("%d\n", &move);
    fgets(str, 100, stdin);
    for (int i = 0; str[i] != '\0'; i++) {
        if (str[i] >= 'a' && str[i] <= 'z') {
            str[i] = (str[i] - 'a' + move) % 26 + 'a';
        } else if (str[i] >= 'A' && str[i] <= 'Z') {
            str[i] = (str[i] - 'A' + move) % 26 + 'a';
        }
    }
    printf("%s", str);
    return 0;
}
