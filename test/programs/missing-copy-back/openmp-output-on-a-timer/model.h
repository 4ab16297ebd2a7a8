void start(double *height, int cells);
void step(double *height, int cells);
void fetch(double *height, int cells);
void stop(double *height, int cells);
