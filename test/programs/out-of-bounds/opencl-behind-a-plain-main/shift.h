void shift(int length, int items);
