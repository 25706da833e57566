#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char line[64];
    double sum = 0;
    printf("n = ");
    fflush(stdout);
    fgets(line, sizeof line, stdin);
    int n = atoi(line);
    for (int i = 0; i < n; i++) {
        printf("x[%d] = ", i);
        fflush(stdout);
        fgets(line, sizeof line, stdin);
        sum += atof(line);
    }
    printf("avg=%.2f\n", sum / n);
    printf("Press Enter to exit...");
    fflush(stdout);
    fgets(line, sizeof line, stdin);
    return 0;
}
