// Name: Sample Student
// Assignment: Homework 9
//
// On my honor, I have neither given nor received any unauthorized aid on this work.
// Sample Classmate and I talked through the edge cases together.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define BIGGEST 512

char world[BIGGEST][BIGGEST], copy[BIGGEST][BIGGEST];
int N;

void output(int step)
{
  if (step) printf("\nBoard after step %d:\n", step);
  else puts("Initial board:");
  for (int y = 1; y <= N; y++)
    for (int x = 1; x <= N; x++) {
      putchar(world[y][x] ? '1' : '.');
      putchar(x == N ? '\n' : ' ');
    }
}

int main(int argc, char **argv)
{
  char tok[8];
  FILE *fp;
  if (argc < 3 || !(fp = fopen(argv[1], "r"))) return 1;
  fscanf(fp, "%d", &N);
  if (N > BIGGEST - 2) return 1;
  for (int k = 0; k < N * N && fscanf(fp, "%7s", tok) == 1; k++)
    world[k / N + 1][k % N + 1] = !strcmp(tok, "1");
  output(0);
  for (int s = 0; s < atoi(argv[2]); output(++s)) {
    memcpy(copy, world, sizeof world);
    for (int y = 1; y <= N; y++)
      for (int x = 1; x <= N; x++)
        switch (copy[y-1][x-1] + copy[y-1][x] + copy[y-1][x+1] + copy[y][x-1] +
                copy[y][x+1] + copy[y+1][x-1] + copy[y+1][x] + copy[y+1][x+1]) {
          case 2: break;
          case 3: world[y][x] = 1; break;
          default: world[y][x] = 0;
        }
  }
  return 0;
}
