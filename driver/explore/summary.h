/* An experiment's findings, for people. */
#ifndef VPC_DRIVER_EXPLORE_SUMMARY_H
#define VPC_DRIVER_EXPLORE_SUMMARY_H

#include "driver/explore/experiment.h"

void add_summary(Text *text, const Experiment *experiment);

#endif
