/* turtle.c: see turtle.h. Strokes are kept in memory, since the SVG starts with their bounding box. */
#include "turtle.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "replaceable.h"

#define WINDOW_WIDTH 800.0
#define WINDOW_HEIGHT 600.0
#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define ARC_PIECES 90
#define MAX_MOVES_SHOWN 100000

typedef struct {
    double x, y;
} pointT;

typedef struct {
    pointT from, to;
} strokeT;

static pointT position = {WINDOW_WIDTH / 2, WINDOW_HEIGHT / 2};
static double direction = 90;
static strokeT *strokes;
static size_t count, room, moves;

/* SVG's y axis points down, so every y is negated on the way out. */
static void WritePicture(void) {
    pointT low = count > 0 ? strokes[0].from : position, high = low;
    double size, margin;
    FILE *svg = fopen("turtle.svg", "w");

    if (svg == NULL) {
        perror("Error: cannot write turtle.svg");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        low.x = fmin(low.x, fmin(strokes[i].from.x, strokes[i].to.x));
        low.y = fmin(low.y, fmin(strokes[i].from.y, strokes[i].to.y));
        high.x = fmax(high.x, fmax(strokes[i].from.x, strokes[i].to.x));
        high.y = fmax(high.y, fmax(strokes[i].from.y, strokes[i].to.y));
    }
    size = fmax(high.x - low.x, high.y - low.y);
    if (size == 0) size = 1;
    margin = size / 20;

    fprintf(svg, "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"%.12g %.12g %.12g %.12g\">\n", low.x - margin,
            -high.y - margin, high.x - low.x + 2 * margin, high.y - low.y + 2 * margin);
    fprintf(svg, "<path fill=\"none\" stroke=\"black\" stroke-linejoin=\"round\" stroke-width=\"%.6g\" d=\"", size / 500);
    for (size_t i = 0; i < count; i++) {
        strokeT s = strokes[i];
        if (i == 0 || s.from.x != strokes[i - 1].to.x || s.from.y != strokes[i - 1].to.y) {
            fprintf(svg, "M%.12g %.12g\n", s.from.x, -s.from.y);
        }
        fprintf(svg, "L%.12g %.12g\n", s.to.x, -s.to.y);
    }
    /* An empty picture still shows how often the turtle moved, which tells why it is empty. */
    for (size_t i = 0; count == 0 && i < moves && i < MAX_MOVES_SHOWN; i++) fputs("M0 0\n", svg);
    fputs("\"/>\n</svg>\n", svg);
    if (fclose(svg) != 0) perror("Error: cannot write turtle.svg");
}

static void WriteAtExit(void) {
    static int arranged;
    if (!arranged) arranged = atexit(WritePicture) == 0;
}

static pointT Ahead(pointT from, double heading, double length) {
    pointT to = {from.x + length * cos(heading * RADIANS_PER_DEGREE), from.y + length * sin(heading * RADIANS_PER_DEGREE)};
    return to;
}

static void DrawTo(pointT to) {
    WriteAtExit();
    if (count == room) {
        strokeT *more = realloc(strokes, (room = 2 * room + 64) * sizeof *strokes);
        if (more == NULL) {
            fputs("Error: No memory available for so many strokes\n", stderr);
            count = 0;
            exit(1);
        }
        strokes = more;
    }
    strokes[count].from = position;
    strokes[count++].to = position = to;
}

static void Turn(double angle) {
    direction = fmod(fmod(direction + angle, 360) + 360, 360);
}

/* `side` is 1 for a centre on the turtle's left, and -1 for one on its right. */
static void Arc(double radius, double angle, int side) {
    pointT centre = Ahead(position, direction + 90 * side, radius);
    for (int piece = 1; piece <= ARC_PIECES; piece++) {
        DrawTo(Ahead(centre, direction + side * (angle * piece / ARC_PIECES - 90), radius));
    }
    Turn(side * angle);
}

REPLACEABLE void InitTurtle(void) {
    WriteAtExit();
    position.x = WINDOW_WIDTH / 2;
    position.y = WINDOW_HEIGHT / 2;
    direction = 90;
    count = moves = 0;
}

REPLACEABLE void PlaceTurtle(double x, double y) {
    position.x = x;
    position.y = y;
}

REPLACEABLE void MoveTurtle(double length) {
    position = Ahead(position, direction, length);
    moves++;
}

REPLACEABLE void DrawTurtle(double length) { DrawTo(Ahead(position, direction, length)); }
REPLACEABLE void TurnLeft(double angle) { Turn(angle); }
REPLACEABLE void TurnRight(double angle) { Turn(-angle); }
REPLACEABLE void ArcLeft(double radius, double angle) { Arc(radius, angle, 1); }
REPLACEABLE void ArcRight(double radius, double angle) { Arc(radius, angle, -1); }
REPLACEABLE double GetWindowWidth(void) { return WINDOW_WIDTH; }
REPLACEABLE double GetWindowHeight(void) { return WINDOW_HEIGHT; }
REPLACEABLE double GetCurrentX(void) { return position.x; }
REPLACEABLE double GetCurrentY(void) { return position.y; }
REPLACEABLE double GetCurrentDirection(void) { return direction; }
