#include <catch2/catch_session.hpp>

int main(int argc, char** argv) {
  Catch::Session session;
  session.configData().rngSeed = 0;  // unless --rng-seed gives another, or asks for "time"
  return session.run(argc, argv);
}
