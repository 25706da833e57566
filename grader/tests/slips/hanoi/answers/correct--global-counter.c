#include <stdio.h>

int count = 0;

void tower(int disks, char a, char b, char c)
{
    if (disks > 0)
    {
        tower(disks - 1, a, c, b);
        printf("Move disk %d from %c to %c\n", disks, a, b);
        count++;
        tower(disks - 1, c, b, a);
    }
}

int main()
{
    int disks;
    char a, b, c;
    scanf("%d", &disks);
    scanf(" %c %c %c", &a, &b, &c);
    tower(disks, a, b, c);
    printf("Total moves: %d\n", count);
    return 0;
}
