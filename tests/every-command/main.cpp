// Makes a whole program of an answer to lesson 23.
#include "../../lessons/23-two-layouts/task.hpp"

int main() { return spring_forces({{2, 1, 3}}).size() == 1 ? 0 : 1; }
