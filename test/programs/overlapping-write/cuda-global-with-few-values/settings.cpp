int tileWidth = 16;

void useWideTiles() {
#ifdef FIXED
  tileWidth = 32;
#else
  tileWidth = 64;
#endif
}
