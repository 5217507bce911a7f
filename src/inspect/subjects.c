/* The probe on each population: followed agents, their memories, and breaks. */
#include "inspect/inspector.h"

#include <stdlib.h>
#include <string.h>

static Follower *follower_of(Subject *subject, throng_agent agent) {
  for (Follower *follower = subject->followers; follower < subject->followers + FOLLOWED;
       follower++)
    if (follower->agent == agent) return follower;
  return NULL;
}

static void memorise(const Subject *subject, const throng_sighting *sighting, Memory *memory) {
  memory->sighting = *sighting;
  if (sighting->event)
    memcpy(memory->payload, sighting->payload,
           throng_event_about(subject->chart, sighting->event)->payload_size);
}

/* After a rollback or a restore, those are of a future that was given up. */
static void forget_after(Follower *follower, throng_time time) {
  while (follower->end > follower->first &&
         follower->ring[(follower->end - 1) % MEMORIES].sighting.time > time)
    follower->end--;
}

static Memory *next_memory(Follower *follower, throng_time time) {
  forget_after(follower, time);
  follower->first += follower->end - follower->first == MEMORIES;
  return &follower->ring[follower->end++ % MEMORIES];
}

static bool breaks_at(const Subject *subject, const throng_sighting *entry) {
  for (const Break *at = subject->breaks; at < subject->breaks + subject->break_count; at++)
    if (at->state == entry->state && (!at->agent || at->agent == entry->agent)) return true;
  return false;
}

/* The lowest agent wins, so that threads make no difference. */
static void note_hit(Subject *subject, const throng_sighting *entry) {
  throng_inspector *inspector = subject->inspector;
  Hit *hit = &inspector->hit;
  pthread_mutex_lock(&inspector->hit_lock);
  if (!hit->subject || hit->noticed || entry->agent < hit->entry.sighting.agent) {
    *hit = (Hit){subject};
    memorise(subject, entry, &hit->entry);
  }
  pthread_mutex_unlock(&inspector->hit_lock);
}

/* One thread at a time steps an agent, so its follower needs no lock. */
static void see(void *context, const throng_sighting *sighting) {
  Subject *subject = context;
  if (sighting->kind == THRONG_SAW_ENTERED) {
    if (breaks_at(subject, sighting)) note_hit(subject, sighting);
    return;
  }
  Follower *follower = follower_of(subject, sighting->agent);
  if (follower) memorise(subject, sighting, next_memory(follower, sighting->time));
}

static throng_status set_probe(Subject *subject) {
  throng_agent agents[FOLLOWED + BREAKS];
  throng_state states[BREAKS];
  throng_probe probe = {see, subject, agents, 0, states, subject->break_count};
  for (size_t i = 0; i < FOLLOWED; i++)
    if (subject->followers[i].agent) agents[probe.followed_count++] = subject->followers[i].agent;
  for (size_t i = 0; i < subject->break_count; i++) {
    states[i] = subject->breaks[i].state;
    if (subject->breaks[i].agent) agents[probe.followed_count++] = subject->breaks[i].agent;
  }
  return throng_set_probe(subject->population, &probe);
}

static void remove_break(Subject *subject, size_t index) {
  free(subject->breaks[index].name);
  subject->breaks[index] = subject->breaks[--subject->break_count];
}

static void forget_hit(Subject *subject) {
  if (subject->inspector->hit.subject == subject) subject->inspector->hit.subject = NULL;
}

/* Ids mean something else in a new chart, so memories go, and breaks are found by name. */
static throng_status take_up_chart(Subject *subject) {
  subject->chart = throng_population_chart(subject->population);
  subject->version = ++subject->inspector->serial;
  forget_hit(subject);
  for (size_t i = 0; i < FOLLOWED; i++) forget_after(&subject->followers[i], -1);
  for (size_t i = subject->break_count; i-- > 0;) {
    subject->breaks[i].state = throng_find_state(subject->chart, subject->breaks[i].name);
    if (!subject->breaks[i].state) remove_break(subject, i);
  }
  return set_probe(subject);
}

static void drop_subject(Subject **link) {
  Subject *subject = *link;
  forget_hit(subject);
  while (subject->break_count) remove_break(subject, 0);
  *link = subject->next;
  free(subject);
}

throng_status tg_find_subject(throng_inspector *inspector, throng_population *population,
                              Subject **subject) {
  for (*subject = inspector->subjects; *subject; *subject = (*subject)->next)
    if ((*subject)->population == population) return THRONG_OK;
  Subject *made = calloc(1, sizeof *made);
  if (!made) return THRONG_NO_MEMORY;
  made->next = inspector->subjects;
  made->inspector = inspector;
  made->population = population;
  *subject = inspector->subjects = made;
  throng_status status = take_up_chart(made);
  if (status) drop_subject(&inspector->subjects);
  return status;
}

static bool exists(const Subject *subject) {
  const throng_population *population = NULL;
  do population = throng_next_population(subject->inspector->world, population);
  while (population && population != subject->population);
  return population != NULL;
}

static void forget_what_is_gone(Subject *subject) {
  for (size_t i = 0; i < FOLLOWED; i++)
    forget_after(&subject->followers[i], throng_world_time(subject->inspector->world));
  for (size_t i = subject->break_count; i-- > 0;) {
    throng_agent agent = subject->breaks[i].agent;
    if (agent && throng_agent_phase(subject->population, agent) == THRONG_PHASE_GONE)
      tg_set_break(subject, subject->breaks[i].state, agent, false);
  }
}

void tg_refresh_subjects(throng_inspector *inspector) {
  for (Subject **link = &inspector->subjects; *link;) {
    if (exists(*link) && (throng_has_probe((*link)->population) || !take_up_chart(*link)))
      link = &(*link)->next;
    else
      drop_subject(link);
  }
  for (Subject *subject = inspector->subjects; subject; subject = subject->next)
    forget_what_is_gone(subject);
}

void tg_drop_subjects(throng_inspector *inspector) {
  while (inspector->subjects) {
    if (exists(inspector->subjects)) throng_set_probe(inspector->subjects->population, NULL);
    drop_subject(&inspector->subjects);
  }
}

Follower *tg_follow_agent(Subject *subject, throng_agent agent) {
  Follower *follower = follower_of(subject, agent);
  if (!follower) {
    follower = subject->followers;
    for (Follower *other = follower; other < subject->followers + FOLLOWED; other++)
      if (other->last_asked < follower->last_asked) follower = other;
    follower->agent = agent;
    forget_after(follower, -1);
    if (set_probe(subject)) follower->agent = 0; /* so that the next question tries again */
  }
  follower->last_asked = ++subject->inspector->serial;
  return follower;
}

throng_agent tg_last_followed_in(const Subject *subject, uint32_t slot) {
  throng_agent last = 0;
  for (const Follower *each = subject->followers; each < subject->followers + FOLLOWED; each++)
    if (throng_slot_of(each->agent) == slot && each->agent > last) last = each->agent;
  return last;
}

void tg_follow_hit(const Hit *hit) {
  bool was_followed = follower_of(hit->subject, hit->entry.sighting.agent);
  Follower *follower = tg_follow_agent(hit->subject, hit->entry.sighting.agent);
  if (was_followed || !hit->entry.sighting.transition) return;
  Memory *first = next_memory(follower, hit->entry.sighting.time);
  *first = hit->entry;
  first->sighting.kind = THRONG_SAW_TAKEN;
}

throng_status tg_set_break(Subject *subject, throng_state state, throng_agent agent, bool on) {
  for (size_t i = subject->break_count; i-- > 0;)
    if (subject->breaks[i].state == state && subject->breaks[i].agent == agent)
      remove_break(subject, i);
  if (!on) return set_probe(subject);
  if (subject->break_count == BREAKS) return THRONG_LIMIT;
  char *name = strdup(throng_state_about(subject->chart, state)->name);
  if (!name) return THRONG_NO_MEMORY;
  subject->breaks[subject->break_count++] = (Break){name, state, agent};
  throng_status status = set_probe(subject);
  if (status) remove_break(subject, subject->break_count - 1);
  return status;
}
