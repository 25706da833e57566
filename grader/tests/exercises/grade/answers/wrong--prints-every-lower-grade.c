#include <stdio.h>

int main(void)
{
    int score;
    printf("Test score? ");
    scanf("%d", &score);
    if (score >= 90) printf("Grade: A\n");
    if (score >= 80) printf("Grade: B\n");
    if (score >= 70) printf("Grade: C\n");
    if (score >= 60) printf("Grade: D\n");
    if (score < 60) printf("Grade: F\n");
    return 0;
}
