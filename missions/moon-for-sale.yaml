title: Lot 49, One Moon
game: mega-spies
pitch: A sleeping moon goes under the hammer aboard a luxury liner. You are going in as the raffle prizes.
simon_theme: a made-up name for an expensive paint colour

briefing: |
  Agents, tonight the liner Unearned Income holds its charity auction, in aid of the people attending. Lot 49 is a moon called Little Nan. The buyer means to hollow her out for wine storage.

  What the humans have not noticed is that Little Nan is an egg, and she is due.

  Get aboard, find the tractor beam that is towing her, and make sure that nobody wins that auction. We have arranged perfect cover. You will be placed in a wicker hamper with some chutney. Try to look like third prize.

notes: |
  About three hours, for three to five spies; the small fry come in numbers to match. Two spies will need plenty of Simons.
  Humans cannot imagine that anything cute is dangerous. Guests explain away whatever they see, bodies included.
  The moon hatches when she hears her lullaby, which is the ship's hold music played at a quarter of the speed. Have the table hum some hold music early on, and remember it.
  A defeated spy's player can come back as Lot 12, an exotic pet with a grudge.

spies:
  - name: Contessa Fluff
    appearance: a chinchilla in a single pearl earring, worn as a belt
    weapon: a hatpin called Regret
    good_at: [snobbery, forgery, dust baths]
  - name: Dennis
    appearance: an axolotl who is always smiling, whatever he is doing to you
    weapon: a spare arm, his own
    good_at: [plumbing, regrowing things, small talk]
  - name: Beep Street
    appearance: a toy robot with a wind-up key and a past
    weapon: bass
    good_at: [sound systems, dancing, being mistaken for a gift]
  - name: Three Ducklings
    appearance: three ducklings in a very small trench coat
    weapon: a flick knife, by committee
    good_at: [following people, splitting up, seeming taller]

scenes:
  - title: Third Prize
    backdrop: kitchen
    read_aloud: |
      You have been in the hamper for nine hours and somebody has eaten the chutney. The lid lifts. You are in the ship's kitchen, and a chef is reading your label. "It says prizes," says a waiter. "It says," replies the chef, picking up a very small fork, "canapés."
    objective: Get off the menu.
    afterwards: |
      You leave by the dumb waiter, under a silver lid, humming the hold music. It is going to be stuck in your head all night.
    notes: |
      A warm-up among hot pans, a dumb waiter and a nine-foot ice swan. Show the table a fumble, a Simon and a GFY.
      The kitchen telephone is off the hook and playing hold music. Hum it.
    enemies:
      - {name: Chef Anton, hp: 3, gfy_cost: 2, persona: sergeant, appearance: a hat that scrapes the ceiling, weakness: being asked for ketchup}
      - {name: Waiter, per_spy: true, persona: aristocrat, weakness: cannot see anyone who is trying to catch his eye}
      - {name: Pot Washer, gfy_cost: 0, persona: veteran, weakness: is due a break}
    intel:
      - The seating plan circles one name. Baron Maximilian Hedge has never lost an auction, because he has the other bidders recycled.
    clues:
      - While the hold music plays, the moon outside the porthole rocks very slightly from side to side.

  - title: Mingling
    backdrop: ballroom
    read_aloud: |
      The ballroom has its own weather. Four hundred of the richest humans alive are laughing at nothing, and through the glass ceiling hangs Little Nan, pale blue, with a lot number stapled to her. Somebody shrieks. "Oh, look at them! Look at their little faces!" You are about to be picked up.
    objective: Work the room. Find out where the tractor beam is.
    afterwards: |
      You are put down at last, covered in lipstick. Between you, you have a bidding paddle, the engine room key and a trillion in credit. Nobody asks how.
    notes: |
      The spies need three things. Let them split up, and cut between them.
      A bidding paddle: the Dowager Pym is asleep on hers.
      The engine room key: Captain Lustre wears it, and will dance with anyone who claims to be royalty.
      Credit: the twins Tax and Haven will bet a trillion on any contest, provided that it is stupid.
      Clementine, aged six, knows exactly what the spies are. Her silence costs a tea party. If they refuse, she and her nanny fight.
    fight: false
    enemies:
      - {name: Clementine, hp: 2, gfy_cost: 2, persona: villain, appearance: a six-year-old with a controlling interest, weakness: has never been told no and might enjoy it}
      - {name: Nanny Unit, hp: 2, persona: granny, weakness: switches off at bedtime}
    intel:
      - The tractor beam is in the engine room, in the care of a scientist who has been told that it is for research.
      - The Baron's body is insured so heavily that any harm to it legally happens to someone else.
    clues:
      - The Baron's policy sticks out of his pocket. It excludes "acts of poultry, acts of moon, and dancing".

  - title: Below Stairs
    backdrop: laboratory
    read_aloud: |
      The engine room is carpeted. In the middle, a beam as thick as a house runs out through the hull, and every few seconds it twitches, like a fishing line. A woman in a scorched lab coat is taking notes. "Fascinating," she says. "It's almost as if it were kicking. Interns! Fetch the specimens a jar."
    objective: Switch off the tractor beam.
    entrance: |
      An alarm goes off, tastefully. A hatch slides up, and something that has been clipped into spheres begins to growl.
    afterwards: |
      The beam goes out with a pop. Upstairs, somebody taps a gavel: the auction is starting anyway.
    notes: |
      Anything that touches the beam floats, so gravity points a new way each round. Ask a player which.
      Doctor Quill stays inside a force bubble until someone disputes her findings, when she comes out to argue.
      Once the beam is off, the alarm releases the hidden poodles.
    enemies:
      - {name: Doctor Quill, hp: 3, gfy_cost: 2, persona: scientist, invincible: She is inside a force bubble., weakness: peer review}
      - {name: Lab Intern, per_spy: true, persona: intern, weakness: the offer of a paid position}
      - {name: Security Poodle, per_spy: true, hidden: true, persona: hound, appearance: topiary with teeth, weakness: is on your side really and only needs asking}
    intel:
      - The beam is off, but the sale still stands. Once the hammer falls, a fleet of removal ships will come for her.
      - Quill's notes say that the egg answers to one tune, "that dreadful telephone thing, but four times slower".
    clues:
      - Every loudspeaker on the hull is wired to the auctioneer's microphone.
    milestone: Cut the moon loose.

  - title: Going, Going
    backdrop: ballroom
    read_aloud: |
      "Lot 49," purrs the auctioneer. "One moon, one careful owner, slight ticking noise. Who will start me at a trillion?" In the front row a silver man lifts one finger. Behind him, a rival bidder drops quietly through a hole in the floor.
    objective: Stop the auction, and get that microphone.
    afterwards: |
      You pocket the microphone, climb the chandelier, and follow the Baron out through the skylight.
    notes: |
      Run the auction for real. Money runs out at once, so the bids turn to other things: a childhood memory, Tuesdays, the colour orange. The Baron tops each with something worse. Go round the table twice.
      Whoever is winning, the Baron has his lawyers object, with knives. The prize in this fight is the microphone.
    enemies:
      - {name: The Auctioneer, hp: 3, gfy_cost: 2, persona: cowboy, appearance: a blur with a gavel, weakness: takes any sudden movement as a bid and must stop to announce it}
      - {name: Lawyer, count: 2, per_spy: true, hp: 2, persona: manager, weakness: stops dead if nobody is paying for the hour}
    intel:
      - The Baron has left by the skylight, with the gavel. If he knocks it on the moon herself, the sale is final.
    clues:
      - The microphone is cordless.

  - title: Gone
    backdrop: moon
    read_aloud: |
      You step out onto the moon. She is warm. A crack runs between your feet from one horizon to the other, and something on the far side of it is breathing. Baron Hedge stands at the north pole in a dinner spacesuit, gavel raised. "Going once," he says. "I do hope that you're insured."
    objective: Do not let that gavel fall.
    entrance: |
      Parachutes open overhead, all of them grey. The Baron's loss adjusters are here to dispute it.
    afterwards: |
      You lift the microphone and hum the hold music, very, very slowly. Under your feet, something hums back.
    notes: |
      Each blow to the Baron hurts a stranger in a distant office, unless it is an act of poultry, an act of moon, or dancing.
      A spy who has the microphone can sing the lullaby as their attack; the player has to hum it. The moon kicks, and that is an act of moon.
      His loss adjusters arrive by parachute when he falls, to dispute it. Bring them in, and let the hatching interrupt the last one in mid-sentence.
    enemies:
      - {name: Baron Hedge, hp: 4, gfy_cost: none, persona: villain, appearance: a silver man with somebody else's youth, invincible: He is fully insured., weakness: "acts of poultry, acts of moon, and dancing"}
      - {name: Bodyguard, count: 2, per_spy: true, persona: bro, weakness: low gravity makes lifting meaningless}
      - {name: Loss Adjuster, count: 2, per_spy: true, hidden: true, persona: manager, weakness: a form filled in correctly}
    intel:
      - An eye the size of a sea opens under the crack. It is looking for its mother, and you are the first thing that it sees.
    milestone: Stop the sale and hatch the moon.

epilogue: |
  Little Nan unfolds. She is mostly wings. She eats the Unearned Income in two bites, spits out the lifeboats, and burps a chandelier.

  Then she follows you home. Headquarters says that you can keep her if you walk her yourselves.
