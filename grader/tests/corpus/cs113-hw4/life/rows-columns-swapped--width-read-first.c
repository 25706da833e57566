/* Sample Student 69 */
#include <stdio.h>
#include <stdlib.h>

int width, height;

int alive(s, x, y)
char *s;
{
	return x >= 0 && y >= 0 && x < width && y < height && (s[y*width+x] == 'o' || s[y*width+x] == 'O');
}

main(argc, argv)
char *argv[];
{
	FILE *f = fopen(argv[1], "r");
	char *s, *u;
	int x, y, k, n, t, runs, shows;

	fscanf(f, "%d %d", &width, &height);
	fscanf(f, "%d %d", &runs, &shows);
	s = malloc(width*height);
	for (k = 0; k < width*height; k++)
		fscanf(f, " %c", s+k);
	for (t = 0; t <= runs; t++) {
		if (t < (shows+1)/2 || t > runs-shows/2) {
			printf("\nTIME = %d\n", t);
			for (y = 0; y < height; y++)
				printf("%.*s\n", width, s+y*width);
		}
		u = malloc(width*height);
		for (y = k = 0; y < height; y++)
			for (x = 0; x < width; x++, k++) {
				n = alive(s,x-1,y-1)+alive(s,x,y-1)+alive(s,x+1,y-1)+alive(s,x-1,y)
				  + alive(s,x+1,y)+alive(s,x-1,y+1)+alive(s,x,y+1)+alive(s,x+1,y+1);
				u[k] = n == 2 ? s[k] : s[k] == '.' || s[k] == 'o' ? ".o"[n == 3] : ":O"[n == 3];
			}
		free(s);
		s = u;
	}
}
