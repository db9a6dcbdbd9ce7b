/* An experiment's findings as pictures, which gnuplot draws. */
#ifndef VPC_DRIVER_EXPLORE_PLOTS_H
#define VPC_DRIVER_EXPLORE_PLOTS_H

#include "driver/explore/experiment.h"

/* Writes NAME.svg, and the script NAME.gp that holds its data, for each plot that has anything to
 * show. Without gnuplot it says so, and writes the scripts alone. */
Status write_plots(const Experiment *experiment);

#endif
