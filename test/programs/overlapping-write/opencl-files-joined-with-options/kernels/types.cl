typedef int cell_t;
