/* Throng: statecharts for massive numbers of agents. This header brings in the main library. */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include <throng/agents.h>
#include <throng/base.h>
#include <throng/builder.h>
#include <throng/chart.h>
#include <throng/control.h>
#include <throng/formats.h>
#include <throng/hooks.h>
#include <throng/jobs.h>
#include <throng/keys.h>
#include <throng/messages.h>
#include <throng/outputs.h>
#include <throng/probe.h>
#include <throng/replay.h>
#include <throng/selection.h>
#include <throng/snapshots.h>
#include <throng/world.h>

#endif
