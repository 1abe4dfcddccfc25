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
    people:
      - name: Kyle on Work Experience
        wants: A reference. It doesn't have to be a good one.
        greets: Hi, welcome to Overflow Parking, you can't park here.
        shrugs:
          - I don't know. I wanted to do mine at the vet's.
          - That's not on my laminated card.
        tells:
          - about: the puddle, row, tadpoles, directions
            says: Row nine million, four hundred and twelve. Straight on for ages, through Lost Property and the car wash. If you reach the barrier again, that's the planet.
          - about: the Paver, concrete, dawn, boss, Gravel
            says: It comes at dawn. It did my bike. It did my lunch. It did Other Kyle.
          - about: transport, trolleys, scooter
            says: There's wild trolleys out past Row Six. You can ride one if you've got a pound and no fear.
        hides:
          - about: the lakes, water, sloshing, tarmac, underground, secret
            says: I dropped my pen down a drain, and a fish handed it back. They made me sign something saying that it was a damp pigeon.
            evades: There's no sloshing. We did a whole induction on how there's no sloshing.
      - name: The Barrier
        wants: A fence. Just a little one, on either side.
        greets: Please take a ticket. Please. Nobody ever has.
        shrugs:
          - I have two positions, and neither is on that.
          - Please insert a different question, stripe uppermost.
        tells:
          - about: tickets, getting past, lift, open, let us through
            says: I lift for anything shaped like a ticket. I once lifted for a slice of ham. I think about it often.
          - about: cars, customers, visitors, parking
            says: Vehicles admitted to date, none. Spaces remaining, all of them. It has been a quiet eleven years.
        hides:
          - about: the Paver, weakness, machine, love, Gravel
            says: The Paver and I were close once. It went past me, and never came back. It cannot come back. It has no mirrors, and she will not reverse.
            evades: We do not discuss the Paver. It knows what it did.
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
    people:
      - name: Doreen
        called: [old woman, old lady]
        wants: An orderly queue, and for somebody to just try it.
        greets: Take a number, dear. You're number two. Number one died.
        shrugs:
          - If it's not been handed in, it's not happened.
          - Has it got your name sewn in it? Then I can't help.
          - I'll have a look in the back. There. That was me looking.
        tells:
          - about: the plunger, top shelf, plug, tool
            says: Ceremonial Plunger, top shelf, nine hundred feet up. Mind the wasps. They're somebody's.
          - about: claiming things, item, mountains, rainforest, dawn chorus, borrow, take, shelves
            says: Describe it so that I well up, and it's yours. A man had a glacier off me last week with one haiku.
          - about: the Paver, Gravel, Prudence, director, manual
            says: Little Prudence? She handed in her sense of proportion nine years ago. Shelf four. It's never been asked for.
        hides:
          - about: the lakes, water, ledger, loan, car wash
            says: They're not lost, dear, they're under you. All forty thousand, and one plug. I haven't dared to wear heels since.
            evades: Lakes, lakes. No. Were they a sort of flat blue thing? No.
          - about: what she has lost, have you lost, you lost, husband, Mr Doreen, shelf 12, lonely
            says: Mr Doreen. Shelf twelve. I can't claim him without describing him, and I never really looked. Oh, take whatever you like, dear. Take a volcano.
            evades: Staff don't lose things. Don't look at shelf twelve.
      - name: An Unclaimed Echo
        picture: ghost
        appearance: in a jam jar, from a valley that is now Row 80
        persona: A vain and lonely echo who is thrilled to go first for once.
        wants: A canyon. Canyon. Canyon.
        greets: Hello! Hello. Hello. Sorry, it's been a while. While.
        shrugs:
          - No idea. Idea. Dear.
          - I only know what I've been shouted. Shouted.
        tells:
          - about: old Plimsoll, planet, valley, home, tadpoles
            says: It was all lakes, and the tadpoles knew every one by name. The last thing anybody shouted in me was "Left a bit". Bit. Bit.
          - about: Doreen, old woman, queue, manners
            says: Say please, and ask what she has lost. Nobody does. The last one who pushed in is on shelves six, nine and forty. Forty.
        hides:
          - about: Gravel, Prudence, overheard, Paver, weakness
            says: She came to my valley to practise parking. I still have it. "Stop watching me! I can't do it if you're watching!" Watching. Watching.
            evades: I don't like to repeat things. Things.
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
    people:
      - name: Chad Turtlewax
        wants: To see his own face in you.
        greets: Bro. Look at the state of you. I'm so happy.
        shrugs:
          - That slid right off me, bro.
          - I don't retain stuff. It's the wax.
        tells:
          - about: the Platinum, wash, stages, conveyor, way out
            says: Soap, brushes, hot wax, Big Dryer. Nobody's ever finished it. I tested it on a cow, and we got a really clean smell of cow.
          - about: the brushes, dogs
            says: They're rescues. Don't throw anything, they go mental.
          - about: the water, pipes, lakes
            says: It just comes up out of the floor, bro. Sometimes there's a swan in it.
        hides:
          - about: dirt, mud, jam, wax, weakness, fear, fingerprints
            says: One fingerprint and all forty coats crack. A kid with a jam sandwich looked at me once, and I had to take a year off.
            evades: Don't say the M word, bro. Or the J word. Wash your mouth out. Actually, let me.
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
    people:
      - name: The Stenographer
        called: [moth]
        picture: moth
        appearance: a small moth, typing with everything
        persona: A timid moth, a woman who has taken down every injustice and eaten some of them.
        wants: Justice. Failing that, the lamp.
        greets: Could you spell that? Sorry. Hello. I've put "hello".
        shrugs:
          - That was in the minutes, but I was hungry.
          - Sorry, I was looking at the lamp.
        tells:
          - about: the trial, appeal, verdict, excuses, winning
            says: I typed the verdict this morning. But do give an excuse. The bailiffs are very soft, and one of them left over a story about a sock.
          - about: the Adjudicator, judge, hats
            says: He once objected to himself, overruled it, and didn't speak to himself for a week.
        hides:
          - about: the van, yellow lines, parked, weakness, evidence, beat him
            says: His van is on double yellows. He has me lie on them with my wings out. Say it in open court, and he'll have to find himself hittable.
            evades: I've been told to strike that from the record, and from my face.
      - name: The Adjudicator
        called: [judge, your honour]
        wants: Silence, payment and a fourth hat.
        greets: How do you plead? Wrong.
        shrugs:
          - Inadmissible. I don't know what it means, and that is why.
          - Speaking as your lawyer, I wouldn't ask me that. Speaking as me, how dare you.
        tells:
          - about: the charge, fine, crime, four minutes, sentence
            says: You overstayed by four minutes, all of them spent being clamped. The law is very clear, having been written during the clamping.
        hides:
          - about: Gravel, Prudence, director, driving test, record, Paver
            says: I was her driving examiner. Forty-one attempts. On the last, I asked her to reverse into a bay, and she bought the planet.
            evades: The Director's record is sealed, under a good deal of tarmac.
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
    people:
      - name: The Eldest Tadpole
        called: [tadpoles]
        picture: frog
        appearance: nine days old, with the beginnings of a leg
        persona: A tiny general, nine days old, who speaks like the last survivor of a long war.
        wants: To live long enough to have knees.
        greets: You came. The ancients foretold it, on Thursday.
        shrugs:
          - That was before my time. Most things were.
          - We do not know. We are mainly head.
        tells:
          - about: the lakes, remember, water
            says: We each remember three thousand lakes, and Colin does the rest. Protect Colin.
          - about: the Paver, stop it, plan, weakness, help
            says: It fears nothing but signage. Paint the sacred word around us. Reserved.
        hides:
          - about: the plug, underneath, bottom, ring, under the puddle, plunger
            says: We are sitting on the plug. It needs a plunger, and everyone at once. We kept it quiet because we shall be fired into the sky, and Colin is nervous.
            evades: There is nothing under the puddle. We just like to sit in a ring.
    intel:
      - Under the puddle is a brass ring, and a label. DO NOT PULL (LAKES).
    milestone: Save the tadpoles and pull the plug.

epilogue: |
  The plug comes out with a noise that is heard on three moons. Forty thousand lakes come up through the tarmac and go looking for their old places, while eleven tadpoles shout directions. By noon something is humming.

  A week later, headquarters gets an envelope. It is a parking fine. You have it framed.
