#include <stdio.h>

int main(void) {
    int width, height;
    if (scanf("%d %d", &width, &height) != 2) return 1;
    FILE *file = fopen("gradient.ppm", "wb");
    fprintf(file, "P6\n%d %d\n255\n", width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            fprintf(file, "%c%c%c", (int)(255.0 * x / (width - 1) + 0.5), (int)(255.0 * y / (height - 1) + 0.5), 90);
        }
    }
    fclose(file);
    return 0;
}
