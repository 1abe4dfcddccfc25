import { integrate } from "../integration.mjs";
import { keepDebrief } from "../journal.mjs";

integrate("journal", { seat: (seat) => void (seat.keepDebrief = keepDebrief) });
