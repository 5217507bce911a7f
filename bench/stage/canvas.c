#include "stage/canvas.h"

#include <stdio.h>
#include <stdlib.h>

#include <stb/stb_easy_font.h>
#include <stb/stb_image_write.h>

enum { TEXT_SCALE = 2, LONGEST_TEXT = 200, OPAQUE = 256 };

Canvas canvas_create(int width, int height) {
  return (Canvas){width, height, allocate((size_t)width * (size_t)height, sizeof(Colour))};
}

void canvas_destroy(Canvas *canvas) { free(canvas->pixels); }

/* stb's own writer ignores a full disk. It hands over the whole file at once. */
static void write_png(void *path, void *png, int size) {
  throng_error error;
  if (throng_write_file(*(const char **)path, png, (size_t)size, &error)) fail(error.text);
}

void canvas_save(const Canvas *canvas, const char *path) {
  size_t count = (size_t)canvas->width * (size_t)canvas->height;
  uint8_t *bytes = allocate(count, 3);
  for (size_t i = 0; i < 3 * count; i++)
    bytes[i] = (uint8_t)(canvas->pixels[i / 3] >> (16 - 8 * (i % 3)));
  if (!stbi_write_png_to_func(write_png, &path, canvas->width, canvas->height, 3, bytes, 0))
    check(THRONG_NO_MEMORY);
  free(bytes);
}

static Colour blend(Colour under, Colour over, unsigned opacity) {
  Colour red_blue = (over & 0xFF00FF) * opacity + (under & 0xFF00FF) * (OPAQUE - opacity);
  Colour green = (over & 0xFF00) * opacity + (under & 0xFF00) * (OPAQUE - opacity);
  return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

static int clip(float value, int limit) { return (int)glm_clamp(value + 0.5F, 0, (float)limit); }

void fill_box(Canvas *canvas, Box box, unsigned opacity) {
  int left = clip(box.low[0], canvas->width), right = clip(box.high[0], canvas->width);
  for (int y = clip(box.low[1], canvas->height), bottom = clip(box.high[1], canvas->height);
       y < bottom; y++) {
    Colour *row = canvas->pixels + (size_t)y * (size_t)canvas->width;
    for (int x = left; x < right; x++) row[x] = blend(row[x], box.colour, opacity);
  }
}

static void plot(Canvas *canvas, float x, float y, Colour colour, unsigned opacity) {
  if (!(x >= 0 && y >= 0 && x < (float)canvas->width && y < (float)canvas->height)) return;
  Colour *pixel = &canvas->pixels[(size_t)y * (size_t)canvas->width + (size_t)x];
  *pixel = blend(*pixel, colour, opacity);
}

/* One that is smaller than a pixel is faint, so that a dense crowd is brighter than a thin one. */
void fill_disc(Canvas *canvas, const vec2 centre, float radius, Colour colour) {
  if (radius < 0.8F) {
    plot(canvas, centre[0], centre[1], colour,
         (unsigned)glm_clamp(1200 * radius * radius, 90, OPAQUE));
    return;
  }
  int left = clip(centre[0] - radius - 1, canvas->width),
      right = clip(centre[0] + radius + 1, canvas->width);
  for (int y = clip(centre[1] - radius - 1, canvas->height);
       y < clip(centre[1] + radius + 1, canvas->height); y++) {
    for (int x = left; x < right; x++) {
      float inside =
          radius + 0.5F -
          glm_vec2_norm((vec2){(float)x + 0.5F - centre[0], (float)y + 0.5F - centre[1]});
      if (inside > 0)
        plot(canvas, (float)x, (float)y, colour, (unsigned)(OPAQUE * glm_min(inside, 1)));
    }
  }
}

void draw_line(Canvas *canvas, Line line) {
  int steps = (int)glm_min(glm_vec2_distance(line.from, line.to), (float)canvas->width) + 1;
  for (int i = 0; i <= steps; i++) {
    vec2 at;
    glm_vec2_lerp(line.from, line.to, (float)i / (float)steps, at);
    plot(canvas, at[0], at[1], line.colour, OPAQUE / 3);
  }
}

/* The font has only the printable part of ASCII. */
static char *printable(const char *text, char copy[LONGEST_TEXT]) {
  (void)snprintf(copy, LONGEST_TEXT, "%s", text);
  for (char *c = copy; *c; c++)
    if (*c < ' ' || *c > '~') *c = '?';
  return copy;
}

float text_width(const char *text) {
  char copy[LONGEST_TEXT];
  return (float)(TEXT_SCALE * stb_easy_font_width(printable(text, copy)));
}

void draw_text(Canvas *canvas, float x, float y, const char *text, Colour colour) {
  static struct {
    float x, y, z;
    uint32_t colour;
  } quads[LONGEST_TEXT * 12][4];
  char copy[LONGEST_TEXT];
  int count = stb_easy_font_print(0, 0, printable(text, copy), NULL, quads, sizeof quads);
  for (int i = 0; i < count; i++) {
    Box box = {{x + TEXT_SCALE * quads[i][0].x, y + TEXT_SCALE * quads[i][0].y},
               {x + TEXT_SCALE * quads[i][2].x, y + TEXT_SCALE * quads[i][2].y},
               colour};
    fill_box(canvas, box, OPAQUE);
  }
}
