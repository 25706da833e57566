#include <stdio.h>

int main(void) {
    for (int n; scanf("%d", &n) > 0;) printf("%d\n", n);
}
