/* Sample Student 09. Could not get genlib to link at home so I wrote my own. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void Error(char *m) { puts(m); exit(2); }
char *GetBlock(int n) { char *p = malloc(n); if (!p) Error("out of memory"); return p; }
typedef struct { int r, c; char *s; } lifeBoardT;
int Live(lifeBoardT b, int r, int c) { return r >= 0 && r < b.r && c >= 0 && c < b.c && strchr("oO", b.s[r * (b.c + 1) + c]); }
void Play(lifeBoardT b, int t, int T, int D) {
   lifeBoardT n = b; int r, c, k, pop = 0;
   n.s = strcpy(GetBlock(strlen(b.s) + 1), b.s);
   for (r = 0; r < b.r; r++) for (c = 0; c < b.c; c++) {
      char *p = n.s + r * (b.c + 1) + c; int s = 0;
      pop += Live(b, r, c);
      for (k = 0; k < 9; k++) if (k != 4) s += Live(b, r - 1 + k / 3, c - 1 + k % 3);
      if (s != 2) *p = (strchr("O:", *p) ? ":O" : ".o")[s == 3];
   }
   if (t < (D + 1) / 2 || t > T - D / 2) printf("..oO %d Oo..\n%sPopulation: %d\n", t, b.s, pop);
   else if (t == (D + 1) / 2) printf("...\n");
   free(b.s);
   if (t < T) Play(n, t + 1, T, D);
}
int main(int argc, char **argv) {
   lifeBoardT b; int T, D, i; FILE *f;
   if (argc != 2 || !(f = fopen(argv[1], "r"))) Error("give me a file");
   fscanf(f, "%d %d %d %d", &b.r, &b.c, &T, &D);
   b.s = GetBlock(b.r * (b.c + 1) + 1);
   for (i = 0; i < b.r; i++) { fscanf(f, "%s", b.s + i * (b.c + 1)); strcat(b.s, "\n"); }
   Play(b, 0, T, D);
   return 0;
}
