/* Sample Student 52 */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"
int main(void) {
  string text = "", ln; stream f;
  printf("Madlib file name: ");
  if (!(f = fopen(GetLine(), "r"))) Error("Cannot open it");
  while ((ln = ReadLine(f)) != NULL) {
    int from = 0, start, end;
    while ((start = FindChar('<', ln, from)) >= 0) {
      end = FindChar('>', ln, start);
      printf("Choose %s: ", SubString(ln, start + 1, end - 1));
      text = Concat(text, SubString(ln, from, start));
      text = Concat(text, GetLine());
      from = end + 1;
    }
    text = Concat(Concat(text, SubString(ln, from, StringLength(ln) - 1)), "\n");
  }
  printf("\n<<< Your story >>>\n%s", text);
  return 0;
}
