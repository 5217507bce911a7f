#include "shapes.h"

#include <stddef.h>

#define TOP SCXML "<datamodel><data id='x' t:type='f32'/></datamodel>"
#define END "</scxml>"
#define NEXT "<transition event='go' target='S$'/>"
#define ACTIONS \
  "<onentry><assign location='x' expr='x + ~'/></onentry>" \
  "<onexit><assign location='x' expr='x - ~'/></onexit>"
#define JUMP "<transition event='go' target='S^'/>"

const Shape shapes[] = {
    {"flat", 1, {TOP, "<state id='S~'>" ACTIONS NEXT "</state>", END}},
    {"an event each", 1, {TOP, "<state id='S~'><transition event='e~' target='S$'/></state>", END}},
    {"a hub", 1, {TOP, "<state id='S~'/><transition event='e~' target='S~'/>", END}},
    {"guards",
     1,
     {TOP, "<state id='S~'><transition event='go' cond='x > ~ || x * x == ~' target='S$'/></state>",
      END}},
    {"eventless", 1, {TOP, "<state id='S~'><transition cond='x > 1~' target='S$'/></state>", END}},
    {"timers", 1, {TOP, "<state id='S~'><transition t:after='1~ms' target='S$'/></state>", END}},
    {"payloads",
     1,
     {TOP,
      "<state id='S~'><onentry><assign location='x' expr='_event.data.n'/></onentry>"
      "<transition event='e~' cond='_event.data.n > 1' target='S$'/></state>",
      END}},
    {"local data",
     1,
     {TOP,
      "<state id='S~'><datamodel><data id='n' t:local='true' expr='~'/></datamodel>" NEXT
      "</state>",
      END}},
    {"8 deep", 1, {TOP, "<state id='S~'>" ACTIONS JUMP, END, "</state>", .group = 8}},
    {"240 deep",
     2,
     {TOP, "<state id='N~'>" ACTIONS "<state id='S~'>" JUMP "</state>", END, "</state>",
      .group = 240}},
    {"history",
     5,
     {TOP,
      "<state id='G~'><history id='S~' type='deep'/><history id='H~'/>" JUMP
      "<state id='A~'><transition event='flip' target='B~'/></state>"
      "<state id='B~'><transition event='away' target='H$'/></state></state>",
      END}},
    {"regions",
     3,
     {TOP "<parallel id='P'>",
      "<state id='R~'><state id='A~'><transition event='e~' target='B~'/>"
      "<transition event='quit~' target='Out'/></state>"
      "<state id='B~'><transition t:after='1s' target='A~'/></state></state>",
      "</parallel><state id='Out'><transition event='go' target='P'/></state>" END}},
    {"regions in step",
     3,
     {TOP "<parallel id='P'>",
      "<state id='R~'><state id='A~'><transition event='go' target='F~'/></state>"
      "<final id='F~'/></state>",
      "<transition event='done.state.P' target='P'/></parallel>" END}},
    {"subcharts",
     3,
     {TOP,
      "<t:subchart id='S~'><datamodel><data id='n' expr='1'/></datamodel>"
      "<state id='A'><transition event='go' cond='n > 0' target='B'/></state>"
      "<state id='B'><transition event='go' target='S$'/></state></t:subchart>",
      END}},
    {"XState", 1, {"{'initial': 'S0', 'states': {", "'S~': {'on': {'e~': 'S$'}}, ", "'End': {}}}"}},
    {NULL}};
