/* Sample Student 42 */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"
int main() {
  string story = "", recap = "", line, label, word; FILE *f; int a, b, n = 0;
  printf("*** MAD LIBS 2000 ***\nI will ask for things like <this>.\nStory file? ");
  while ((f = fopen(line = GetLine(), "r")) == NULL) printf("Try again: ");
  printf("Opened %s.\n", line);
  while ((line = ReadLine(f)) != NULL) {
    while ((a = FindChar('<', line, 0)) != -1) {
      b = FindChar('>', line, a); label = SubString(line, a + 1, b - 1);
      printf("%d) Give me a(n) <%s> --> ", ++n, label);
      word = GetLine();
      printf("\"%s\", good one!\n", word);
      recap = Concat(recap, Concat(Concat(label, " = "), Concat(word, "\n")));
      story = Concat(story, Concat(SubString(line, 0, a - 1), word));
      line = SubString(line, b + 1, StringLength(line));
    }
    story = Concat(story, Concat(line, "\n"));
  }
  printf("\nYou chose:\n%s\n========\n%s========\n%d blanks filled. Thanks for playing!\n", recap, story, n);
}
