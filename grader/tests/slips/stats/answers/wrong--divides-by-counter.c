#include <stdio.h>
#include <limits.h>

int main() {
    int num, value;
    int i = 1;
    int least = INT_MAX, most = INT_MIN;
    float sum = 0;
    scanf("%d", &num);
    while (i <= num) {
        scanf("%d", &value);
        if (value < least) {
            least = value;
        }
        if (value > most) {
            most = value;
        }
        sum = sum + value;
        i++;
    }
    printf("Min: %d\n", least);
    printf("Max: %d\n", most);
    printf("Mean: %.2f\n", sum / i);
    return 0;
}
