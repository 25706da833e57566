/* Sample Student 25 */
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
    int r, c, T, D, i, k, t; char *a, *b; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &r, &c, &T, &D);
    a = malloc(r * c); b = malloc(r * c);
    for (i = 0; i < r * c; i++) fscanf(f, " %c", &a[i]);
    printf("Showing %d of %d rounds\n", D, T);
    for (t = 0; t <= T; t++)
    {
        if (t < (D + 1) / 2 || t > T - D / 2);
        {
            printf("#%d\n", t);
            for (i = 0; i < r; i++) printf("%.*s\n", c, &a[i * c]);
        }
        for (i = 0; i < r * c; i++) b[i] = a[i] == 'o' || a[i] == 'O';
        for (i = 0; i < r * c; i++)
        {
            int n = -b[i];
            for (k = -c; k <= c; k += c)
                if (i + k >= 0 && i + k < r * c) n += b[i + k] + (i % c > 0 && b[i + k - 1]) + (i % c < c - 1 && b[i + k + 1]);
            if (n != 2) a[i] = a[i] == 'O' || a[i] == ':' ? ":O"[n == 3] : ".o"[n == 3];
        }
    }
    return 0;
}
