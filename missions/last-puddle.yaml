title: The Last Puddle on Plimsoll
game: mega-spies
pitch: Humans have paved a whole planet for parking, bar one puddle. It has tadpoles in it. The concrete comes at dawn.
simon_theme: anything you might find in a glovebox

briefing: |
  Agents, this was Plimsoll: forty thousand lakes and a rainforest that hummed in its sleep. It is now Overflow Parking for a shopping centre in another galaxy. Nobody has ever parked there.

  One puddle is left, in Row 9,000,412. In it live the last eleven Plimsoll tadpoles, who remember where all the lakes went. At dawn it becomes a compact space.

  Reach the puddle, stop the Paver and give this planet its water back. You have two hours' free parking.

notes: |
  About three hours, for three to five spies; the small fry come in numbers to match. Two spies will need plenty of Simons.
  The secret: the lakes are still here, bottled up under the tarmac to supply the car wash. One plug holds them in.
  Nothing is rolled outside a fight. If a spy is good at it, it works; if not, it works and something falls over.
  A defeated spy's player can come back as one of the tadpoles, in a jar, in a tiny mech.

spies:
  - name: Marjorie
    appearance: a capybara in a high-visibility vest, unbothered
    weapon: a clipboard with a sharpened edge
    good_at: [looking official, swimming, being sat on by birds]
  - name: Admiral Biscuit
    appearance: a hamster with one cheek full of plastic explosive
    weapon: the other cheek
    good_at: [demolition, air vents, running on the spot]
  - name: Unit Sweetpea
    appearance: a knee-high gardening robot with a daisy growing out of its head
    weapon: secateurs
    good_at: [talking to machines, compost, lying in a monotone]
  - name: Gloop
    appearance: a lime-green alien the shape of whatever it was last kept in
    weapon: hugs, internally
    good_at: [fitting through slots, impressions, emotional blackmail]

scenes:
  - title: Please Take a Ticket
    backdrop: car-park
    read_aloud: |
      Your drop pod lands across two bays. Grey tarmac runs to the horizon and, you are told, meets itself round the back. A striped barrier bars the way, attached to no fence at all. The wardens are already walking over, licking their pencils.
    objective: Contest the ticket.
    afterwards: |
      You lash forty shopping trolleys together and set off for Row 9,000,412. One wheel on each wants to go somewhere else.
    notes: |
      A warm-up. Show the table a fumble, a Simon and a GFY. The barrier is deeply hurt if anyone just walks round it.
      Afterwards the spies need transport: a runaway trolley train, a warden's scooter, or the tow truck that comes for their pod.
    enemies:
      - {name: Parking Warden, per_spy: true, persona: veteran, appearance: a peaked cap with a human somewhere under it, weakness: cannot ignore a badly parked object}
      - {name: Kyle on Work Experience, gfy_cost: 0, persona: intern, weakness: any kind word}
      - {name: The Barrier, hp: 2, persona: robot, appearance: a red and white arm with delusions of grandeur, weakness: must lift for anything shaped like a ticket}
    intel:
      - A warden's rota says that the Paver answers only to Regional Director Prudence Gravel, who has not left its cab in nine years.
    clues:
      - Put an ear to the tarmac. It sloshes.

  - title: Lost Property
    backdrop: warehouse
    read_aloud: |
      Halfway to the puddle stands a shed, eleven miles long. Inside, on numbered shelves, is everything the humans found when they got here: mountains, flat-packed. A tray of dawn choruses. One rainforest, humming faintly in a bin bag. A very old woman looks up from her knitting. "Can you describe the item, dear?"
    objective: Find out what happened to the lakes. Be polite.
    afterwards: |
      On your way out, Doreen presses a gold-plated plunger on you. "Nobody's claimed it, dear. It's ceremonial."
    notes: |
      Talk, search and steal. Doreen hands over anything that the spies describe with enough feeling: have each player invent one thing that Plimsoll has lost, and keep a list. Each can be let loose once in a later fight, where it gets round any invincibility.
      The Ceremonial Plunger is on the top shelf, nine hundred feet up, behind a wasps' nest tagged "misc".
      Doreen fights only if somebody is rude or jumps the queue. She has been hoping that somebody will.
    fight: false
    enemies:
      - {name: Doreen, hp: 3, gfy_cost: 2, persona: granny, appearance: a cardigan with too many pockets, weakness: "nobody has ever asked what she has lost (a Mr Doreen, shelf 12)"}
    intel:
      - The ledger lists forty thousand lakes as "on loan to the car wash". They are in a tank under the whole planet.
      - The tank has a single plug. The puddle is where it leaks.
    clues:
      - The Paver's manual has one warning, in red. DO NOT ALLOW VEHICLE TO ENTER A SPACE MARKED RESERVED.

  - title: The Platinum Wash
    backdrop: car-wash
    read_aloud: |
      The only road runs through the car wash. The conveyor grabs your ankles. Ahead, blue brushes as tall as cathedrals begin to turn, and a shining, muscular man steps out of the foam. He has been waiting all his life for a customer. "You," he breathes, "are getting the Platinum."
    objective: Survive the soap, the brushes and the man.
    entrance: |
      There is a sudden, terrible smell of pine. They have been dangling overhead all along.
    afterwards: |
      The Big Dryer fires you out of the exit, spotless and three times your usual width. You land, briefly, in a loading bay.
    notes: |
      Each round the conveyor drags everyone into the next stage. Ask how they cope with SOAP, BRUSHES, HOT WAX and then THE BIG DRYER.
      Blows slide off Chad until someone gets him dirty, sticky or scuffed. Be generous.
      When the crew is down, bring in the hidden air fresheners, who have been dangling overhead all along.
    enemies:
      - {name: Chad Turtlewax, hp: 3, gfy_cost: 2, persona: bro, invincible: "Forty coats of wax: everything slides off.", weakness: "mud, jam, fingerprints"}
      - {name: Rotary Brush, count: 3, persona: hound, appearance: a huge blue brush that only wants to play, weakness: will chase anything thrown}
      - {name: Pine Air Freshener, per_spy: true, hidden: true, persona: influencer, appearance: the only tree-shaped thing left on the planet, weakness: the smell of a real tree}
    intel:
      - The pipes all run to Row 9,000,412. Whatever holds the lakes back is right under the puddle.
    clues:
      - Chad's locker holds a tin of yellow road paint and a set of letter stencils.
    milestone: Get through the car wash, cleaner than you have ever been.

  - title: The Appeals Process
    backdrop: car-park
    read_aloud: |
      A clamp snaps shut on every left foot. A courtroom unfolds from the back of a van. "You overstayed by four minutes," says the Adjudicator, who is also the prosecution and, in a different hat, your lawyer. "The penalty is death, reduced to half death if paid within fourteen days."
    objective: Appeal, with weapons.
    afterwards: |
      The clamps fall off. The court finds itself guilty, and is towed away. In the east, the sky is turning the colour of a permit.
    notes: |
      Hold the trial first. Each spy gives one excuse; witnesses may be called, including anyone whom they have already defeated. For each excuse that makes the table laugh, remove a bailiff, who resigns in tears.
      The Adjudicator finds them guilty anyway. Start the fight. He can be hurt once he has been caught breaking a parking rule, and his van is on double yellow lines.
    enemies:
      - {name: The Adjudicator, hp: 3, gfy_cost: none, persona: aristocrat, appearance: three hats and a gavel, invincible: He rules every blow inadmissible., weakness: his own van is illegally parked}
      - {name: Bailiff, per_spy: true, hp: 3, persona: sergeant, weakness: a really sad story}
    intel:
      - Director Gravel has never managed to reverse into a space. She paved a planet so that she would never have to.
    clues:
      - The court stenographer, a small moth, slips you a note. "Make her back up."

  - title: Row 9,000,412
    backdrop: car-park
    read_aloud: |
      There it is: a puddle the size of a dinner plate, with the sunrise in it. Eleven tadpoles look up at you and salute, as far as they can. Then the sunrise goes out. The Paver is a mile wide and it is indicating. A window winds down, far above. "Excuse me," says Prudence Gravel. "Are you leaving? Only I was waiting for that space."
    objective: Keep the Paver off the puddle.
    entrance: |
      The Paver shudders and stops. A ladder unrolls, and down it, for the first time in nine years, comes Prudence Gravel. She has brought staff.
    afterwards: |
      You set the Ceremonial Plunger on the puddle. Everybody takes hold, tadpoles included. Heave!
    notes: |
      The Paver reaches the puddle at the end of round six. Count down aloud. If it gets there, the tadpoles leap into somebody's mouth for safety and the fight goes on, with that player talking accordingly.
      Ways through its armour: paint RESERVED round the puddle, force it to reverse, let loose something from Lost Property.
      When it stops, Gravel climbs down in person: bring in the hidden enemies. At the end, let everyone haul on the Plunger together.
    enemies:
      - {name: The Paver, hp: 3, gfy_cost: none, persona: robot, appearance: a mile of roller with a nodding dog on the dashboard, invincible: It is a mile wide and made of road., weakness: "cannot enter a reserved space, and cannot reverse"}
      - {name: Traffic Cone, count: 3, per_spy: true, persona: intern, appearance: a cone with little legs and a knife, weakness: being worn as a hat}
      - {name: Prudence Gravel, hp: 3, gfy_cost: none, hidden: true, persona: manager, appearance: driving gloves and a lanyard of office, weakness: being watched while she parks}
      - {name: Valet, per_spy: true, hidden: true, persona: aristocrat, weakness: hand him any keys and he must leave with them}
    intel:
      - Under the puddle is a brass ring, and a label. DO NOT PULL (LAKES).
    milestone: Save the tadpoles and pull the plug.

epilogue: |
  The plug comes out with a noise that is heard on three moons. Forty thousand lakes come up through the tarmac and go looking for their old places, while eleven tadpoles shout directions. By noon something is humming.

  A week later, headquarters gets an envelope. It is a parking fine. You have it framed.
