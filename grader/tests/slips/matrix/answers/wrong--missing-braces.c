#include <stdio.h>

int main()
{
    int A[12][12] = {{0}};
    int M, N, i, j, s, T = 0;

    scanf("%d%d", &M, &N);
    for (i = 0; i < M; i++)
        for (j = 0; j < N; j++)
            scanf("%d", &A[i][j]);

    for (i = 0; i < M; i++)
    {
        s = 0;
        for (j = 0; j < N; j++)
            s = s + A[i][j];
            T = T + A[i][j];
        printf("Row %d: %d\n", i + 1, s);
    }
    for (j = 0; j < N; j++)
    {
        s = 0;
        for (i = 0; i < M; i++)
            s = s + A[i][j];
        printf("Column %d: %d\n", j + 1, s);
    }
    printf("Total: %d\n", T);
    return 0;
}
