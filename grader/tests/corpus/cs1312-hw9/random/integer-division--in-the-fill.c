// Sample Student 92 - Pledged - I got help from the instructor
#include <stdio.h>
#include <stdlib.h>
#define LOOP(i, j) for (int i = 0; i < s; i++) for (int j = 0; j < s; j++)

int main(int argc, char* argv[]){
    int s = atoi(argv[1]);
    double frac = atof(argv[3]);
    int arr[s][s], tmp[s][s];
    srand(atol(argv[2]));
    LOOP(i, j){
        double roll = rand() / RAND_MAX;
        arr[i][j] = roll < frac;
    }
    for (int t = 0; t < atoi(argv[4]) + 1; t++){
        int num = 0;
        LOOP(i, j) num += tmp[i][j] = arr[i][j];
        if (t == 0) printf("%d live cells at start (fraction %f)\n", num, (double)num / (s*s));
        if (t != 0) printf("%d live cells after step %d (fraction %f)\n", num, t, (double)num / (s*s));
        if (argc == 6){
            if (t == 0) printf("Initial board:\n");
            if (t != 0) printf("Board after step %d:\n", t);
            LOOP(i, j) printf(j == s-1 ? "%c\n" : "%c ", arr[i][j] ? '1' : '.');
            printf("\n");
        }
        LOOP(i, j){
            int adj = 0;
            for (int q = 0; q < 9; q++){
                int a = i + q/3 - 1, b = j + q%3 - 1;
                if (q != 4 && a >= 0 && b >= 0 && a < s && b < s) adj += tmp[a][b];
            }
            if (adj < 2 || adj > 3) arr[i][j] = 0;
            else if (adj == 3) arr[i][j] = 1;
        }
    }
}
