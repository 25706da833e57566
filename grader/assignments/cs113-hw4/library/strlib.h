/* strlib.h: strings as values. Every string returned is freshly allocated; none passed in is changed. */
#ifndef STRLIB_H
#define STRLIB_H

#include "genlib.h"

string Concat(const char *first, const char *second);
string CharToString(char c);
string CopyString(const char *s);

/* The character at position i, counted from 0. Position StringLength(s) holds '\0'. */
char IthChar(const char *s, int i);

/* Positions p1 to p2, both included and both clamped to the string. Empty if p2 < p1. */
string SubString(const char *s, int p1, int p2);

int StringLength(const char *s);
bool StringEqual(const char *first, const char *second);

/* Negative, zero or positive, as `first` sorts before, with or after `second`. */
int StringCompare(const char *first, const char *second);

/* The position of the first match at or after `start`, or -1. */
int FindChar(char c, const char *text, int start);
int FindString(const char *s, const char *text, int start);

string ConvertToLowerCase(const char *s);
string ConvertToUpperCase(const char *s);

string IntegerToString(int n);
string RealToString(double d);

/* A string that is not exactly one number is an error. */
int StringToInteger(const char *s);
double StringToReal(const char *s);

#endif
