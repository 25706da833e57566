/* Leaves the message for the team, and exits as Kattis's protocol asks. */
_Noreturn void reject(const char *feedback_folder, const char *message);
