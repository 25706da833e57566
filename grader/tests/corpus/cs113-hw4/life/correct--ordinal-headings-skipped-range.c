/* Life, by Sample Student A */
#include "simpio.h"
typedef struct { int h, w, home; char *on; } lifeBoardT;
string Suffix(int n) {
    if (n % 100 / 10 == 1) return "th";
    return n % 10 == 1 ? "st" : n % 10 == 2 ? "nd" : n % 10 == 3 ? "rd" : "th";
}
int At(lifeBoardT b, int r, int c) { return r >= 0 && c >= 0 && r < b.h && c < b.w && b.on[r * b.w + c]; }
int main(int argc, string argv[]) {
    lifeBoardT b; int T, D, t, i, r, c, n; char ch, *next;
    FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d%d%d%d", &b.h, &b.w, &T, &D);
    b.on = GetBlock(b.h * b.w); b.home = -1;
    for (i = 0; i < b.h * b.w; i++) {
        fscanf(f, " %c", &ch);
        b.on[i] = ch == 'o' || ch == 'O';
        if (ch == 'O' || ch == ':') b.home = i;
    }
    for (t = 0; t <= T; t++) {
        if (t < D / 2 || t > T - (D - D / 2)) {
            printf("The %d%s generation looks like so:\n", t, Suffix(t));
            for (i = 0; i < b.h * b.w; i++) printf("%c%s", (i == b.home ? ":O" : ".o")[b.on[i]], (i + 1) % b.w ? "" : "\n");
            puts("");
        } else if (t == D / 2) printf("(generations %d through %d are not shown)\n\n", t, T - (D - D / 2));
        next = GetBlock(b.h * b.w);
        for (r = 0; r < b.h; r++) for (c = 0; c < b.w; c++) {
            n = At(b,r-1,c-1) + At(b,r-1,c) + At(b,r-1,c+1) + At(b,r,c-1) + At(b,r,c+1) + At(b,r+1,c-1) + At(b,r+1,c) + At(b,r+1,c+1);
            next[r * b.w + c] = n == 3 || (n == 2 && At(b, r, c));
        }
        FreeBlock(b.on); b.on = next;
    }
    return 0;
}
