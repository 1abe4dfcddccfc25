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
    people:
      - name: Pot Washer
        wants: Ten minutes on an upturned bucket.
        greets: If you're food, you're not my problem until afterwards.
        shrugs:
          - If it doesn't come back on a plate, I don't hear about it.
          - Leave it to soak. That's my answer to most things.
        tells:
          - about: the ballroom, way up, way out, dumb waiter, auction
            says: Dumb waiter, top floor. Go up under a lid. They'll say "How witty" and nobody will check.
          - about: the Baron, Hedge, bidders, buyer
            says: Silver fellow. Sends back his ice for being last year's water. People who bid against him come down here as napkins.
          - about: the chef, Anton, ketchup
            says: Ask him for ketchup. Go on. I've been here six years, and it's all that I've got to look forward to.
        hides:
          - about: the moon, Little Nan, egg, hold music, telephone
            says: I leave that phone off the hook on purpose. She likes the music. I've boiled nine million eggs, and I know one that's nearly done.
            evades: It's a moon. I don't look at it, and I certainly don't say night-night.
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
    people:
      - name: Dowager Pym
        picture: socialite
        appearance: asleep on a bidding paddle, under most of a diamond mine
        persona: An aristocrat of a hundred and forty, a lady who converses fluently without waking up.
        wants: Five more minutes.
        greets: Put it with the others, Henderson.
        shrugs:
          - Mm. Have it stuffed.
          - No, Gerald, not in front of the horses.
          - Buy it, and then knock it down.
        tells:
          - about: the paddle, bidding, auction, number
            says: I can't sleep without something flat and expensive under my cheek. Swap it for anything you like. A lawyer. A sole.
          - about: the Baron, Hedge
            says: I was married to him twice, by clerical error. He has somebody else's knees.
        hides:
          - about: dancing, insurance, weakness, marriage, wedding, divorce, hurt him
            says: He wouldn't dance at either wedding. It isn't covered, you see. One good tango and he'd go like a meringue.
            evades: I signed something about that. Snore. I said, snore.
      - name: Captain Lustre
        picture: captain
        appearance: so many teeth, and a key round his neck
        persona: A vain captain, a man hired for his jaw, who has never found the bridge.
        wants: To waltz with royalty. Any royalty. A king prawn.
        greets: Welcome aboard! I'm told that it's a ship.
        shrugs:
          - Ha ha! Marvellous. No idea.
          - That sounds like a question for whoever's driving.
        tells:
          - about: the key, neck, necklace, dance, royalty
            says: This? Engine room. It only ever comes off when I'm dipped, and I am only ever dipped by royalty.
          - about: the moon, Little Nan, towing, beam
            says: We tow her on a sort of glowing string. She kicks a bit. I'm told that all moons do.
        hides:
          - about: the engine room, alarm, security, guards, poodles, downstairs
            says: Switch off the beam and the poodles come out. But they hate it here. Nobody has ever simply asked them to change sides. I'd go myself, if asked.
            evades: We don't talk about downstairs. I'm not certain that we have one.
      - name: Tax and Haven
        called: [twins]
        picture: tycoon
        appearance: twins, each legally resident in the other
        persona: Two bored, posh twin brothers who say "we" and finish each other's frauds.
        wants: To feel something, at odds of three to one.
        greets: Oh look, it talks. A billion says that it does it again.
        shrugs:
          - We don't know. We're not here, for tax purposes.
          - Boring. Ask it again while on fire.
        tells:
          - about: a bet, credit, money, trillion, contest
            says: A trillion on any contest, so long as it's stupid. Last night we lost Belgium on which raindrop would give up first.
          - about: the auction, Baron, Hedge, bidding
            says: We never bid against the Baron. We used to be triplets.
        hides:
          - about: the trapdoor, triplet, brother, seats, floor, cheat, rigged, recycled
            says: Every chair in the saleroom is on a trapdoor, and he has the button. Bid standing up. Poor Loophole sat down, and now he's a very nice tote bag.
            evades: We have no brother, and we don't miss him.
      - name: Clementine
        wants: A tea party, with full attendance and no survivors.
        greets: You're not prizes. You're spies. Sit down, you're having pretend tea.
        shrugs:
          - I'm six. Have your people ask my bear.
          - I know, but I'm not interested in it.
        tells:
          - about: the tea party, silence, price, deal, tell on us
            says: One tea party. You wear the bonnets, and you ask Mr Buttons about his divorce. Or I scream, and I have had lessons.
          - about: the nanny, bedtime
            says: Nanny can bend a lamp post. She switches off at bedtime, so I bought the company that does the clocks.
        hides:
          - about: the moon, Little Nan, egg, baby, lullaby
            says: It's obviously an egg. She wants singing to, slowly, and nobody here knows how. I wouldn't know about that. It's fine. I have a yacht.
            evades: I know what it is. That information costs two tea parties.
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
    people:
      - name: Doctor Quill
        wants: To be cited. By anyone. A parking ticket would do.
        greets: The specimen is vocalising. Somebody write down that I noticed first.
        shrugs:
          - That is addressed in my forthcoming paper, which is forthcoming.
          - More of a comment than a question, I think.
        tells:
          - about: the beam, tractor, switch off, lever
            says: It's purely for research. The off switch is in here with me, where no one can dispute it.
          - about: her findings, research, theory, kicking, bubble
            says: Moons kick because of tides. My sample size is one, and I will come out there and fight anybody who mentions it.
        hides:
          - about: the egg, heartbeat, alive, hatch, lullaby, wine, baby
            says: It has a heartbeat. I left it out, because it spoiled the graph. Play it the hold music slowly, and the heartbeat goes up. Oh no. I'm the baddie in the methods section.
            evades: That is not a heartbeat. It is a regular, loving sort of geology.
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
    people:
      - name: The Auctioneer
        wants: To finish one sentence at a normal speed.
        greets: Hello from the small party at the back, I have hello, any advance on hello?
        shrugs:
          - A question, I have a question, do I hear an answer? No answer. Withdrawn.
          - Don't know once, don't know twice, sold.
        tells:
          - about: the rules, bidding, money, currency, winning
            says: We take cash, land, memories and days of the week. The gentleman in front has already spent his Thursdays.
          - about: the microphone, loudspeakers, sound
            says: Cordless, one owner, heard on every speaker on the hull. Not for sale. What am I bid?
        hides:
          - about: the gavel, hammer, rigged, cheat, Baron, cancel, final
            says: No gavel, no sale! It has to knock on the moon herself, three times, and he pauses before the third to gloat. It's in his contract.
            evades: That lot has been withdrawn, along with the last person who asked.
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
    people:
      - name: Baron Hedge
        wants: Somewhere cool to keep eleven bottles.
        greets: Ah, third prize. I have been meaning to have you melted down.
        shrugs:
          - I had that thought removed. It was ageing me.
          - I own the answer, but it's in storage.
        tells:
          - about: the wine, cellar, why, moon, egg
            says: Of course I know that it's an egg. That is what keeps the wine at such a lovely temperature.
          - about: the insurance, policy, invincible
            says: Do hit me. There is a man called Nigel in an office on Ganymede, and he has had a very quiet week.
        hides:
          - about: the small print, exclusions, poultry, ducks, dancing, weakness, afraid
            says: Poultry, moon and dancing! They wanted nine pounds a month more! Why are you all looking at each other?
            evades: Nobody reads the small print. I had it made smaller than light.
    intel:
      - An eye the size of a sea opens under the crack. It is looking for its mother, and you are the first thing that it sees.
    milestone: Stop the sale and hatch the moon.

epilogue: |
  Little Nan unfolds. She is mostly wings. She eats the Unearned Income in two bites, spits out the lifeboats, and burps a chandelier.

  Then she follows you home. Headquarters says that you can keep her if you walk her yourselves.
