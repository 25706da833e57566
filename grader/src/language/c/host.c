/* A fork server in which the sanitizer has already started. Each child loads a program that was
 * built as a shared object, and runs it. */
#include <dlfcn.h>
#include <stdlib.h>

extern char **environ;
char **grader_serve(void);

int main(void) {
    char **arguments = grader_serve();
    void *program = dlopen(arguments[0], RTLD_NOW);
    int (*start)(int, char **, char **), count = 0;
    if (program == NULL || (*(void **)&start = dlsym(program, "main")) == NULL) abort();
    while (arguments[count] != NULL) count++;
    exit(start(count, arguments, environ));
}
