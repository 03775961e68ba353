// Checks that the two programs whose compile times are compared compute the same thing.
int TwentyQueriesInTroupe();
int TwentyQueriesInEntt();

int main() {
    return TwentyQueriesInTroupe() == TwentyQueriesInEntt() ? 0 : 1;
}
