/* The window: pan, zoom, pause, picking an agent, and charts that reload when they are saved.
   A headless run with an inspector is this loop too, with nothing to draw on. */
#include "stage/runner.h"

#include <SDL.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>

static const double frame_seconds = 1.0 / 60, watch_seconds = 0.25, notice_seconds = 6;

typedef struct {
  Run *run;
  SDL_Window *window;
  Canvas canvas;
  View view;
  bool paused, closed;
  bool nudged; /* one tick was asked for while paused */
  int dragged; /* pixels since the button went down */
  uint64_t charts_seen;
  double next_watch, notice_until;
} Window;

/* It changes when any chart is saved, added or removed. */
static uint64_t stamp_of_charts(const char *folder) {
  char pattern[1100];
  (void)snprintf(pattern, sizeof pattern, "%s/*.scxml", folder);
  glob_t found = {0};
  uint64_t stamp = 0;
  struct stat file;
  if (glob(pattern, 0, NULL, &found) == 0)
    for (size_t i = 0; i < found.gl_pathc; i++)
      if (stat(found.gl_pathv[i], &file) == 0)
        stamp = 31 * stamp + (uint64_t)file.st_mtim.tv_sec + (uint64_t)file.st_mtim.tv_nsec +
                (uint64_t)file.st_size;
  globfree(&found);
  return stamp;
}

/* An error stays in the footer until it is mended. */
static void watch_charts(Window *w) {
  if (seconds_now() < w->next_watch) return;
  w->next_watch = seconds_now() + watch_seconds;
  uint64_t stamp = stamp_of_charts(w->run->stage.settings.charts);
  if (stamp != w->charts_seen) {
    bool loaded = stage_reload(&w->run->stage, w->view.footer, sizeof w->view.footer);
    sim_bind(w->run->sim);
    show_errors_in_inspector(w->run);
    (void)fprintf(stderr, "%s\n", w->view.footer);
    w->notice_until = loaded ? seconds_now() + notice_seconds : INFINITY;
    w->charts_seen = stamp;
  }
  if (seconds_now() > w->notice_until)
    (void)snprintf(
        w->view.footer, sizeof w->view.footer,
        "drag: pan   wheel: zoom   click: pick   f: fit   space: pause   n: one tick   %s",
        sim_info.keys ? sim_info.keys : "");
}

static void press(Window *w, SDL_Keycode key) {
  switch (key) {
  case SDLK_ESCAPE: w->closed = true; break;
  case SDLK_SPACE: pause_inspector(w->run, w->paused = !w->paused); break;
  case SDLK_f: view_fit(&w->view, &w->run->stage, &w->canvas); break;
  case SDLK_n: w->nudged = true; break;
  default:
    if (key < SDLK_DELETE) sim_press(w->run->sim, (char)key);
  }
}

static void handle(Window *w, const SDL_Event *event) {
  int x = 0, y = 0;
  SDL_GetMouseState(&x, &y);
  switch (event->type) {
  case SDL_QUIT: w->closed = true; break;
  case SDL_KEYDOWN: press(w, event->key.keysym.sym); break;
  case SDL_MOUSEWHEEL:
    view_zoom(&w->view, (vec2){(float)x, (float)y}, powf(1.25F, (float)event->wheel.y));
    break;
  case SDL_MOUSEBUTTONDOWN: w->dragged = 0; break;
  case SDL_MOUSEBUTTONUP:
    if (w->dragged < 4)
      view_pick(&w->view, &w->run->stage, (vec2){(float)event->button.x, (float)event->button.y});
    break;
  case SDL_MOUSEMOTION:
    if (!event->motion.state) break;
    w->dragged += abs(event->motion.xrel) + abs(event->motion.yrel);
    glm_vec2_muladds((vec2){(float)event->motion.xrel, (float)event->motion.yrel},
                     -1 / w->view.scale, w->view.origin);
    break;
  default: break;
  }
}

static void present(Window *w) {
  SDL_Surface *surface = SDL_GetWindowSurface(w->window);
  if (!surface) fail(SDL_GetError());
  if (surface->w != w->canvas.width || surface->h != w->canvas.height) {
    canvas_destroy(&w->canvas);
    w->canvas = canvas_create(surface->w, surface->h);
    view_fit(&w->view, &w->run->stage, &w->canvas);
  }
  describe_times(w->run, &w->view);
  if (w->paused) (void)snprintf(w->view.status, sizeof w->view.status, "paused");
  view_draw(&w->view, &w->run->stage, &w->canvas);
  SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_RGB888, w->canvas.pixels,
                    surface->w * (int)sizeof(Colour), surface->format->format, surface->pixels,
                    surface->pitch);
  SDL_UpdateWindowSurface(w->window);
}

/* The window and the inspector's page have one pause between them. */
static void advance(Window *w) {
  bool over = run_is_over(w->run);
  if (w->run->inspector && !over)
    w->paused = !inspector_allows_tick(w->run);
  else
    serve_inspector(w->run);
  if (w->paused ? w->nudged : !over) run_tick(w->run);
  w->nudged = false;
}

/* With no --ticks, the window and the inspector stay open at the end. */
static void run_frame(Window *w) {
  double start = seconds_now();
  for (SDL_Event event; SDL_PollEvent(&event);) handle(w, &event);
  watch_charts(w);
  advance(w);
  w->closed |= w->run->options.ticks && run_is_over(w->run);
  if (w->window) present(w);
  SDL_Delay((Uint32)(1e3 * fmax(start + frame_seconds - seconds_now(), 0)));
}

/* SDL falls back on drivers that show nothing. */
static bool has_display(void) {
  const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
  return driver && (SDL_GetHint(SDL_HINT_VIDEODRIVER) ||
                    (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0));
}

static SDL_Window *open_window(void) {
  char title[64];
  (void)snprintf(title, sizeof title, "throng-%s", sim_info.name);
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  SDL_Window *window = NULL;
  if (has_display())
    window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, VIEW_WIDTH,
                              VIEW_HEIGHT, SDL_WINDOW_RESIZABLE);
  if (!window) (void)fputs("There is no display, so this runs headless.\n", stderr);
  return window;
}

/* SDL's events turn an interrupt into SDL_QUIT, so the run still ends with its report and files. */
bool run_live(Run *run) {
  Window w = {run, run->options.headless ? NULL : open_window(),
              .charts_seen = stamp_of_charts(run->stage.settings.charts)};
  bool live = w.window || run->inspector;
  if (live && SDL_Init(SDL_INIT_EVENTS) != 0) fail(SDL_GetError());
  while (live && !w.closed) run_frame(&w);
  canvas_destroy(&w.canvas);
  SDL_Quit();
  return live;
}
