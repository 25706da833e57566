#include "verdict.h"

#include <stdio.h>
#include <stdlib.h>

void reject(const char *feedback_folder, const char *message) {
    char name[4096];
    snprintf(name, sizeof name, "%steammessage.txt", feedback_folder);
    fputs(message, fopen(name, "w"));
    exit(43);
}
